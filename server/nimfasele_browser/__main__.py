from contextlib import suppress

with suppress(KeyboardInterrupt):  # the imports take a moment
    from nimfasele_browser.main import main

    main()
