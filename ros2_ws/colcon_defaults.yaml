build:
  base-paths: [".."]
