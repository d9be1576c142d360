"""The conversation, as (state, event) -> (state, effects). Pure: time arrives as events."""
