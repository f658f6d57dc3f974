recipe: default.v1
assistant_id: pizzeria
language: en
pipeline:
  - name: components.learner_speech.LearnerSpeechAnalyzer
  - name: components.witness.Witness
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: LogisticRegressionClassifier
  - name: RegexEntityExtractor
policies:
  - name: components.feedback_policy.FeedbackPolicy
  - name: MemoizationPolicy
  - name: RulePolicy
importers:
  - name: rasa_bot.importer.TutorImporter
