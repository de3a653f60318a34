extends: builtin:arena/clinical
families: {}
