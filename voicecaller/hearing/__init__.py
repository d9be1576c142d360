"""From microphone samples to intents."""
