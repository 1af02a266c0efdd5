//! What only the COBOL front end can show.
