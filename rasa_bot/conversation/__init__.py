"""One talk, whichever way the learner takes part: hearing, turn-taking, the loop, and the Rasa agent."""
