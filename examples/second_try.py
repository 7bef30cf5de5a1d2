from collections import deque


def solution(board):
    rows, cols = len(board), len(board[0])
    start = divmod("".join(board).index("R"), cols)
    moves = {start: 0}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        if board[row][col] == "G":
            return moves[row, col]
        for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            r, c = row, col
            while 0 <= r + dr < rows and 0 <= c + dc < cols and board[r + dr][c + dc] != "D":
                r, c = r + dr, c + dc
            if (r, c) not in moves:
                moves[r, c] = moves[row, col] + 1
                queue.append((r, c))
    return -1
