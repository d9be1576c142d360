"""Speakers that use ESPHome's protocol: Home Assistant Voice and linux-voice-assistant."""
