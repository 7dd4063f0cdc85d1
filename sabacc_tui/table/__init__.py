"""A night: seats, credits, the Sabacc pot, chance, and who is waited for."""
