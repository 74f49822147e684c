"""All that a player keeps: settings, records, replays and games in progress."""
