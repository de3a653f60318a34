extends: builtin:arena/bargaining
families: {}
