title: "no: {yes} [1] #2"
setting: 'C:\users\${HOME}'
words:
  no: null
choices:
  no: ["no", "9.50", "a [big] one / the (large) one", 'a "B}" side / a_flip', "10:30"]
  Café item: ["crème brûlée", "true"]
details:
  price: price
anytime:
  - examples: ["What's that: a [joke](or not)?"]
    reply: Who knows?
steps:
  - name: "no"
    say: "no"
    answers:
      - examples: ["no", "/restart now", "- yes: [really][truly]"]
        reply: "true"
        next: "no"
      - examples: ["Give me [{no}](now).", "I want {no} and {no}."]
        reply: "So: {no} (really) [ok] at 10:30"
      - examples: ["Again."]
        next: 1
  - name: default
    say: 'It is in C:\users\new, for ${price}. 100% {café item}?'
    answers:
      - examples: ["I'll pay {price} for {café item}."]
        reply: "null"
        end: true
      - examples: ["no"]
        goal: "Say: no"
      - reply: "*"
        next: "no"
  - say: "1e3"
  - say: "~"
    end: true
