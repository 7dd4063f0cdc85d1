"""Files: records, saves, house rules, settings and themes."""
