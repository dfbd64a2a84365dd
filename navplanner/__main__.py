from navplanner.cli import main

main()
