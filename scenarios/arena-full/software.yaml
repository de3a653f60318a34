extends: builtin:arena/software
families: {}
