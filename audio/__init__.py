"""Sound in and out. Knows no Rasa and no grammar."""
