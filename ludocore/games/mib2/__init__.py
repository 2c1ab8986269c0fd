"""Men in Black II: a dice race for six pieces, which Serleena can win against everybody."""
