"""From a located trip to the journeys worth offering. `clerk` is the way in."""
