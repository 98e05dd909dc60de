"""Float64 results with ids and stresses, which no stock output process gives together."""
