"""Given the words that name a street or a place, tell what all the others are.

Towns and postcodes are those that the map knows. Only the words for flats and floors come from a list.
"""
