recipe: default.v1
assistant_id: uptake
language: en

pipeline:
  - name: components.learner_speech.LearnerSpeechAnalyzer
  # For Rasa stories that stand beside the role-plays. The role-plays themselves do not use it.
  - name: components.example_intents.ExampleIntentClassifier

policies:
  - name: components.feedback_policy.FeedbackPolicy
  - name: RulePolicy
  - name: MemoizationPolicy

importers:
  - name: rasa_bot.importer.TutorImporter
    built_in: true
