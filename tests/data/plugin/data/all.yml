version: "3.1"
nlu:
  - intent: greet
    examples: |
      - hello
      - hello there
      - hi
  - intent: order
    examples: |
      - I want a pizza
      - one pizza please
      - can I order a pizza
  - intent: affirm
    examples: |
      - yes
      - yes please
      - yes indeed
  - intent: hours
    examples: |
      - what are your opening hours
      - tell me your opening hours
      - when do you open
  - intent: complain
    examples: |
      - I'd like to complain
      - I have to complain
      - a complaint
      - I want hot food
      - I want fresh fish
      - the food was cold
  - intent: book
    examples: |
      - I want to go to [Paris](city)
      - I want to go to [Rome](city) on [Friday](day)
      - I want to visit my sister
      - I'd like to go to [New York](city)
      - book a trip to visit my brother
  - intent: inform
    examples: |
      - [Paris](city)
      - [Rome](city)
      - in [New York](city)
      - on [Monday](day)
      - [Friday](day)
  - intent: cancel
    examples: |
      - cancel that
      - cancel
      - I want to cancel
      - stop
      - stop that
      - never mind
  - intent: goodbye
    examples: |
      - goodbye
      - goodbye then
      - bye, goodbye
      - see you later
  - lookup: city
    examples: |
      - Paris
      - Rome
      - New York
  - lookup: day
    examples: |
      - Monday
      - Friday
stories:
  - story: order
    steps:
      - intent: order
      - action: utter_size
      - intent: affirm
      - action: utter_ordered
rules:
  - rule: greet
    steps: [{intent: greet}, {action: utter_greet}]
  - rule: hours
    steps: [{intent: hours}, {action: utter_hours}]
  - rule: open the form
    steps: [{intent: complain}, {action: complaint_form}, {active_loop: complaint_form}]
  - rule: close the form
    condition: [{active_loop: complaint_form}]
    steps:
      - action: complaint_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_noted
  - rule: goodbye
    steps: [{intent: goodbye}, {action: utter_goodbye}]
  - rule: open the trip form
    steps: [{intent: book}, {action: trip_form}, {active_loop: trip_form}]
  - rule: close the trip form
    condition: [{active_loop: trip_form}]
    steps:
      - action: trip_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_booked
  - rule: cancel
    steps:
      - intent: cancel
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_cancelled
