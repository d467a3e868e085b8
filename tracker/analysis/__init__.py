"""From query results to answers: estimates, opponents, leaks and bankrolls."""
