//! What only the front end can show: odd syntax, recovery, and what must not count.
