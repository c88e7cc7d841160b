"""Every wire message, declared once, and the codec."""
