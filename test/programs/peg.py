"""Plain recursive search, without a memo."""


def fewest(board):
    best = board.count("o")
    for start in range(12):
        for way in (1, -1):
            over, end = start + way, start + 2 * way
            if 0 <= end < 12 and board[start] + board[over] + board[end] == "oo-":
                board[start], board[over], board[end] = "--o"
                best = min(best, fewest(board))
                board[start], board[over], board[end] = "oo-"
    return best


for case in range(int(input())):
    print(fewest(list(input().strip())))
