"""Self-contained HTML pages, made without Discord: the report, the demo and the frame of the study."""
