"""Edit terms, self-repairs and turn ends, word by word."""
