"""From a group's results to the typed results of `analytics`. Replies, JSON and pages are views of these."""
