"""From analysed tellings to a plan. `narrative` and `testimony` each compose the stages."""
