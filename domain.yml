# The importer adds what the tutor needs. Intents and responses for your own stories go here.
version: "3.1"

session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
