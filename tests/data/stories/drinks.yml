version: "3.1"

slots:
  beverage:
    type: categorical
    values: [coffee, tea, juice, water]
    mappings: [{type: from_entity, entity: drink}]
  sweet:
    type: bool
    mappings:
      - {type: from_intent, intent: affirm, value: true}
      - {type: from_intent, intent: deny, value: false}
  size:
    type: text
    mappings: [{type: from_entity, entity: size}]

nlu:
  - intent: greet
    examples: |
      - Hello.
      - Good morning.
  - intent: order
    examples: |
      - I'd like some [coffee](drink), please.
      - Can I have some [tea](drink)?
      - I want some [OJ]{"entity": "drink", "value": "juice"}.
  - intent: ask_menu
    examples: |
      - What do you have?
      - Can I see the menu?
  - intent: affirm
    examples: |
      - Yes, please.
      - yes
  - intent: deny
    examples: |
      - No, thanks.
      - no
  - intent: not_now
    examples: |
      - Maybe later.
  - intent: ask_wifi
    examples: |
      - Is there wifi?
      - Can I use the internet?
  - synonym: coffee
    examples: |
      - espresso
  - lookup: drink
    examples: |
      - lemonade

responses:
  utter_greet:
    - text: Good morning!
      metadata:
        uptake: {title: Drinks, level: A1, setting: Order a drink.}
  utter_ask_order: [{text: "What can I get you?"}]
  utter_menu: [{text: "We have coffee, tea, juice and water. Which would you like?"}]
  utter_ask_sugar: [{text: "Do you take sugar?"}]
  utter_ask_size:
    - text: Small or large?
      buttons:
        - {title: A small one, payload: '/choose{{"size": "small"}}'}
        - {title: A large one, payload: '/choose{{"size": "large"}}'}
  utter_size: [{text: "One {size} glass."}]
  utter_serve:
    - condition: [{type: slot, name: sweet, value: true}]
      text: Here is your {beverage}, with sugar.
    - text: Here is your {beverage}.
  utter_wifi: [{text: "Yes, it's free."}]

stories:
  - story: welcome
    steps:
      - intent: greet
      - action: utter_greet
      - action: utter_ask_order
      - checkpoint: ordering
  - story: the menu
    steps:
      - checkpoint: ordering
      - intent: ask_menu
      - action: utter_menu
      - checkpoint: ordering
  - story: a hot drink
    steps:
      - checkpoint: ordering
      - intent: order
      - or:
          - slot_was_set: [{beverage: coffee}]
          - slot_was_set: [{beverage: tea}]
      - action: utter_ask_sugar
      - or:
          - intent: affirm
          - intent: deny
          - intent: not_now
      - action: utter_serve
  - story: a cold drink
    steps:
      - checkpoint: ordering
      - intent: order
        entities: [drink]
      - action: utter_ask_size
      - intent: choose
        entities: [{size: small}]
      - action: utter_size
      - action: utter_serve

rules:
  - rule: wifi
    steps:
      - intent: ask_wifi
      - action: utter_wifi
