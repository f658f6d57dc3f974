version: "3.1"
intents: [greet, order, affirm, hours, complain, book, inform, cancel, goodbye]
entities: [city, day]
slots:
  city:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: city}]
  day:
    type: text
    influence_conversation: false
    mappings: [{type: from_entity, entity: day}]
  problem:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, conditions: [{active_loop: complaint_form, requested_slot: problem}]}]
  name:
    type: text
    influence_conversation: false
    mappings: [{type: from_text, conditions: [{active_loop: complaint_form, requested_slot: name}]}]
forms:
  complaint_form:
    required_slots: [problem, name]
    ignored_intents: [cancel]
  trip_form:
    required_slots: [city, day]
responses:
  utter_greet: [{text: Hi!}]
  utter_size: [{text: "A large one?"}]
  utter_ordered: [{text: Ordered.}]
  utter_hours: [{text: We open at nine.}]
  utter_ask_problem: [{text: "What is wrong?"}]
  utter_ask_name: [{text: "What is your name?"}]
  utter_noted: [{text: "Thanks, {name}. Noted: {problem}"}]
  utter_ask_city: [{text: "Where to?"}]
  utter_ask_day: [{text: "Which day?"}]
  utter_booked: [{text: "Booked: {city}, {day}."}]
  utter_cancelled: [{text: Cancelled.}]
  utter_goodbye: [{text: Bye!}]
