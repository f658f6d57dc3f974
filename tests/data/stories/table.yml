version: "3.1"

slots:
  cuisine:
    type: text
    mappings: [{type: from_entity, entity: cuisine}]
  people:
    type: float
    mappings: [{type: from_entity, entity: number}]
  outside:
    type: bool
    mappings:
      - {type: from_intent, intent: affirm, value: true, conditions: [{active_loop: table_form, requested_slot: outside}]}
      - {type: from_intent, intent: deny, value: false, conditions: [{active_loop: table_form, requested_slot: outside}]}
  wishes:
    type: text
    mappings: [{type: from_text, conditions: [{active_loop: table_form, requested_slot: wishes}]}]

forms:
  table_form:
    required_slots: [cuisine, people, outside, wishes]

nlu:
  - intent: book
    examples: |
      - I'd like to book a table.
      - I'd like to book a table for [four](number).
  - intent: inform
    examples: |
      - [Italian](cuisine) food, please.
      - I'd like [Thai](cuisine) food.
      - We are [two](number) people.
  - intent: affirm
    examples: |
      - Yes, please.
  - intent: deny
    examples: |
      - No, thanks.
  - intent: stop
    examples: |
      - I want to cancel the booking.

responses:
  utter_greet: [{text: "Hello! What can I do for you?"}]
  utter_ask_cuisine: [{text: "What kind of food?"}]
  utter_ask_people: [{text: "For how many people?"}]
  utter_ask_table_form_outside: [{text: "Would you like to sit outside?"}]
  utter_ask_wishes: [{text: "Do you have any wishes?"}]
  utter_ask_continue: [{text: "Shall we go on?"}]
  utter_cancelled: [{text: It is cancelled.}]
  utter_booked:
    - condition: [{type: slot, name: outside, value: true}]
      text: "{cuisine} food for {people}, in the garden."
    - text: "{cuisine} food for {people}."

stories:
  - story: greeting
    steps:
      - intent: greet
      - action: utter_greet
      - checkpoint: greeted
  - story: stopping
    steps:
      - checkpoint: greeted
      - intent: book
      - action: table_form
      - active_loop: table_form
      - intent: stop
      - action: utter_ask_continue
      - intent: deny
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_cancelled
  - story: going on
    steps:
      - checkpoint: greeted
      - intent: book
      - action: table_form
      - active_loop: table_form
      - intent: stop
      - action: utter_ask_continue
      - intent: affirm
      - action: table_form
      - active_loop: null
      - action: utter_booked

rules:
  - rule: the form is filled
    condition: [{active_loop: table_form}]
    steps:
      - action: table_form
      - active_loop: null
      - slot_was_set: [{requested_slot: null}]
      - action: utter_booked
