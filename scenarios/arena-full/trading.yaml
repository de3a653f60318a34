extends: builtin:arena/trading
families: {}
