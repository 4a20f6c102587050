"""Files of translations and data, in which only values can be prose."""
