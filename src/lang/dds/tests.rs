//! What only the DDS front end can show.
