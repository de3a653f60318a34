extends: builtin:arena/travel
families: {}
