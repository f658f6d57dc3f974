"""The words of a turn that give a date, a number or a name; and whether its news is good or bad."""
