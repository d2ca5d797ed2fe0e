from knockhouse.cli import main

main(prog_name="knockhouse")
