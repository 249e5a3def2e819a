from segmenter.cli.main import main

main(prog_name="seg")
