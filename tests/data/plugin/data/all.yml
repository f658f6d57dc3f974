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
