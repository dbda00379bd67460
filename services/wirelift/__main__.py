from wirelift.cli.main import main

main()
