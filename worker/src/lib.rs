//! The jobs that workers take from the queue.
