"""The exact router. All but `query` import Numba."""
