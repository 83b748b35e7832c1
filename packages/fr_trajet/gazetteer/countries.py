"""The French names of the countries that the list of places reaches."""

COUNTRIES = {
    "AT": "Autriche",
    "BE": "Belgique",
    "CH": "Suisse",
    "CZ": "Tchéquie",
    "DE": "Allemagne",
    "DK": "Danemark",
    "ES": "Espagne",
    "FR": "France",
    "GB": "Royaume-Uni",
    "HU": "Hongrie",
    "IT": "Italie",
    "LU": "Luxembourg",
    "MC": "Monaco",
    "NL": "Pays-Bas",
    "PL": "Pologne",
    "PT": "Portugal",
    "SE": "Suède",
}
