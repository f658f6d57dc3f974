"""The grammar model's data, training and calibration."""
