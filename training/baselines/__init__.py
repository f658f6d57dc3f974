"""The published systems, rebuilt on our split. The tutor never imports them."""
