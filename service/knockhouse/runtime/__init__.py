"""What a running service needs beside the game: settings, logs, metrics and threads."""
