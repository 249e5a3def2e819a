from segmenter.pyinstaller.contents import data_files, hidden_imports

datas = data_files()
hiddenimports = hidden_imports()
