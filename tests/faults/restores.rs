//! What a restore keeps, carries over and refuses.
