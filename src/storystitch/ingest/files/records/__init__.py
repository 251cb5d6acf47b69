"""Files that are already cut into passages: tables, JSON rows and other tools' output."""
