//! Who can read stored secrets, and what is left of erased data.
