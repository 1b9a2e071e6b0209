def justify(link):
    pass
