"""The store, background work, playback and the theme. No widget is defined here."""
