"""One function per question: a group in, a `Reply` out. No Discord and no SQL."""
