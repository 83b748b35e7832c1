"""Match a trip's places with a timetable's stops."""
