import settings/yaml
setting toy 111 restart

toy_describe() { by_hand "Set $2 to $3 in toy's entry for $1."; }
